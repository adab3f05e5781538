<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="图 片/页 1.png">
  <SubTexture name="部 件/1" x="0" y="0" width="8" height="8" pivotX="4" pivotY="8"/>
  <SubTexture name="部 件/2" x="8" y="0" width="8" height="6" rotated="true" frameX="-1" frameY="0" frameWidth="8" frameHeight="8"/>
</TextureAtlas>
