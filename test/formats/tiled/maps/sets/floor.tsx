<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="floor" tilewidth="32" tileheight="16" tilecount="4" columns="4">
 <image source="../art/floor.png" width="128" height="16"/>
</tileset>
