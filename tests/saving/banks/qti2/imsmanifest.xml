<?xml version="1.0"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1"><resources>
  <resource identifier="test" type="imsqti_test_xmlv2p1" href="test.xml">
    <dependency identifierref="ice"/>
    <dependency identifierref="gap"/>
  </resource>
  <resource identifier="ice" type="imsqti_item_xmlv2p1" href="ice.xml"><file href="ice.xml"/></resource>
  <resource identifier="gap" type="imsqti_item_xmlv2p1" href="gap.xml"><file href="gap.xml"/></resource>
  <resource identifier="gases" type="imsqti_item_xmlv3p0" href="gases.xml"/>
</resources></manifest>
