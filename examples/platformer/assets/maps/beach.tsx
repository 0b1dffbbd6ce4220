<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="beach" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="beach.png" width="256" height="96"/>
 <tile id="0"><properties><property name="damage" type="int" value="3"/></properties><animation><frame tileid="0" duration="160"/><frame tileid="1" duration="160"/><frame tileid="2" duration="160"/><frame tileid="3" duration="160"/></animation></tile>
 <tile id="1"><properties><property name="damage" type="int" value="3"/></properties></tile>
 <tile id="2"><properties><property name="damage" type="int" value="3"/></properties></tile>
 <tile id="3"><properties><property name="damage" type="int" value="3"/></properties></tile>
 <tile id="4"><properties><property name="damage" type="int" value="3"/></properties></tile>
 <tile id="5"><properties><property name="damage" type="int" value="1"/></properties></tile>
 <tile id="35" type="ledge"/>
 <tile id="38"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="39"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,8 16,0 16,16"/></object></objectgroup></tile>
 <tile id="42"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,16"/></object></objectgroup></tile>
 <tile id="43"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="46"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,8 16,0 16,16"/></object></objectgroup></tile>
 <tile id="52"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 0,0 16,16"/></object></objectgroup></tile>
 <tile id="53"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
</tileset>
