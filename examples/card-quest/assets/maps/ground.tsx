<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="ground.png" width="256" height="128"/>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="350"/>
   <frame tileid="2" duration="350"/>
   <frame tileid="3" duration="350"/>
   <frame tileid="4" duration="350"/>
  </animation>
 </tile>
 <tile id="33"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="34"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="35"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="36"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="37"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="38"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="40"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="41"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="42"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="44"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="115"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="117"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="118"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="119"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="121"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="122"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="123"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="124"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="125"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="126"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="127"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
