<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="outpost" tilewidth="16" tileheight="16" tilecount="208" columns="16">
 <image source="tiles.png" width="256" height="208"/>
 <wangsets>
  <wangset name="canyon" type="corner" tile="15">
   <wangcolor name="canyon" color="#604060" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="4" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="7" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="8" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="12" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="lava" type="corner" tile="31">
   <wangcolor name="lava" color="#f07820" tile="-1" probability="1"/>
   <wangtile tileid="17" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="19" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="21" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="23" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="29" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="molten core" type="corner" tile="207">
   <wangcolor name="molten core" color="#f8b830" tile="-1" probability="1"/>
   <wangtile tileid="193" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="194" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="195" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="196" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="197" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="198" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="199" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="200" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="201" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="202" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="203" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="204" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="205" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="206" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="207" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="deck" type="corner" tile="47">
   <wangcolor name="deck" color="#587098" tile="-1" probability="1"/>
   <wangtile tileid="33" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="35" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="45" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
