<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="posts" tilewidth="16" tileheight="32" tilecount="4" columns="4">
 <image source="../art/posts.png" width="64" height="32"/>
</tileset>
