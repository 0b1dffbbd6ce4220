<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="80" tileheight="58" tilecount="6" columns="0">
 <tile id="0">
  <image source="mouth.png" width="80" height="52"/>
  <objectgroup><object id="1" x="16" y="20" width="48" height="32"/></objectgroup>
 </tile>
 <tile id="1">
  <image source="crystal.png" width="16" height="22"/>
  <objectgroup><object id="1" x="0" y="6" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="2">
  <image source="palm.png" width="48" height="56"/>
  <objectgroup><object id="1" x="16" y="40" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="3">
  <image source="hut.png" width="80" height="58"/>
  <objectgroup><object id="1" x="16" y="26" width="48" height="32"/></objectgroup>
 </tile>
 <tile id="4">
  <image source="rock.png" width="16" height="16"/>
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="5">
  <image source="bush.png" width="16" height="16"/>
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
</tileset>
