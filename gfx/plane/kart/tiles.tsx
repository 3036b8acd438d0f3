<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="island" tilewidth="8" tileheight="8" tilecount="256" columns="16">
 <image source="tiles.png" width="128" height="128"/>
 <tile id="0">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33" type="road"/>
 <tile id="34" type="road"/>
 <tile id="35" type="road"/>
 <tile id="36" type="road"/>
 <tile id="38">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39" type="road"/>
 <tile id="40" type="road"/>
 <tile id="41" type="road"/>
 <tile id="42" type="road"/>
 <tile id="43" type="road"/>
 <tile id="44" type="road"/>
 <tile id="45" type="road"/>
 <tile id="46" type="road"/>
 <tile id="47" type="road"/>
 <tile id="49" type="road"/>
 <tile id="50" type="road"/>
 <tile id="51" type="road"/>
 <tile id="52" type="road"/>
 <tile id="55" type="road"/>
 <tile id="56" type="road"/>
 <tile id="57" type="road"/>
 <tile id="58" type="road"/>
 <tile id="59" type="road"/>
 <tile id="60" type="road"/>
 <tile id="61" type="road"/>
 <tile id="63" type="road"/>
 <tile id="64" type="road"/>
 <tile id="65" type="road"/>
 <tile id="66" type="road"/>
 <tile id="67" type="road"/>
 <tile id="68" type="road"/>
 <tile id="69" type="road"/>
 <tile id="70" type="road"/>
 <tile id="71" type="road"/>
 <tile id="72" type="road"/>
 <tile id="73" type="road"/>
 <tile id="74" type="road"/>
 <tile id="75" type="road"/>
 <tile id="76" type="road"/>
 <tile id="77" type="road"/>
 <tile id="78" type="road"/>
 <tile id="79" type="road"/>
 <tile id="80" type="road"/>
 <tile id="81" type="road"/>
 <tile id="82" type="road"/>
 <tile id="83" type="road"/>
 <tile id="84" type="road"/>
 <tile id="85" type="road"/>
 <tile id="87" type="road"/>
 <tile id="88" type="road"/>
 <tile id="89" type="road"/>
 <tile id="90" type="road"/>
 <tile id="91" type="road"/>
 <tile id="92" type="road"/>
 <tile id="93" type="road"/>
 <tile id="94" type="road"/>
 <tile id="95" type="road"/>
 <tile id="96" type="road"/>
 <tile id="97" type="road"/>
 <tile id="98" type="road"/>
 <tile id="100" type="road"/>
 <tile id="101" type="road"/>
 <tile id="102" type="road"/>
 <tile id="103" type="road"/>
 <tile id="106" type="road"/>
 <tile id="107" type="road"/>
 <tile id="108" type="road"/>
 <tile id="109" type="road"/>
 <tile id="110" type="road"/>
 <tile id="111" type="road"/>
 <tile id="112" type="road"/>
 <tile id="113" type="road"/>
 <tile id="114" type="road"/>
 <tile id="115" type="road"/>
 <tile id="116" type="road"/>
 <tile id="117" type="road"/>
 <tile id="118" type="road"/>
 <tile id="119" type="road"/>
 <tile id="120" type="road"/>
 <tile id="121" type="road"/>
 <tile id="122" type="road"/>
 <tile id="123" type="road"/>
 <tile id="124" type="road"/>
 <tile id="125" type="road"/>
 <tile id="126" type="road"/>
 <tile id="127" type="road"/>
 <tile id="130" type="road"/>
 <tile id="131" type="road"/>
 <tile id="132" type="road"/>
 <tile id="133" type="road"/>
 <tile id="135" type="road"/>
 <tile id="136" type="road"/>
 <tile id="137" type="road"/>
 <tile id="138" type="road"/>
 <tile id="139" type="road"/>
 <tile id="140" type="road"/>
 <tile id="141" type="road"/>
 <tile id="142" type="road"/>
 <tile id="143" type="road"/>
 <tile id="144" type="road"/>
 <tile id="146" type="road"/>
 <tile id="147" type="road"/>
 <tile id="148" type="road"/>
 <tile id="149" type="road"/>
 <tile id="150" type="road"/>
 <tile id="151" type="road"/>
 <tile id="152" type="road"/>
 <tile id="153" type="road"/>
 <tile id="154" type="road"/>
 <tile id="155" type="road"/>
 <tile id="156" type="road"/>
 <tile id="157" type="road"/>
 <tile id="158" type="road"/>
 <tile id="159" type="road"/>
 <tile id="160" type="road"/>
 <tile id="161" type="road"/>
 <tile id="162" type="road"/>
 <tile id="163" type="road"/>
 <tile id="164" type="road"/>
 <tile id="165" type="road"/>
 <tile id="166" type="road"/>
 <tile id="167" type="road"/>
 <tile id="169" type="road"/>
 <tile id="170" type="road"/>
 <tile id="171" type="road"/>
 <tile id="172" type="road"/>
 <tile id="173" type="road"/>
 <tile id="174" type="road"/>
 <tile id="177" type="road"/>
 <tile id="178" type="road"/>
 <tile id="179" type="road"/>
 <tile id="180" type="road"/>
 <tile id="182" type="road"/>
 <tile id="183" type="road"/>
 <tile id="184" type="road"/>
 <tile id="185" type="road"/>
 <tile id="186" type="road"/>
 <tile id="187" type="road"/>
 <tile id="188" type="road"/>
 <tile id="189" type="road"/>
 <tile id="191" type="road"/>
 <tile id="192" type="road"/>
 <tile id="194" type="boost"/>
 <tile id="195" type="boost"/>
 <tile id="196" type="road"/>
 <tile id="197" type="road"/>
 <tile id="206">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="207">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="208">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="209">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="213">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="214">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="215">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="216">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="217">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="218">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="221">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="222">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="223">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="224">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="226">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="229">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="230">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="237">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="238">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="242">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="243">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="244">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="245">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="246">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="247">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="248">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="249">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="250">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="251">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="252">
  <properties>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
