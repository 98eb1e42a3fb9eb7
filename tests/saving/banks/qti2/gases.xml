<?xml version="1.0"?>
<qti-assessment-item xmlns="http://www.imsglobal.org/xsd/imsqtiasi_v3p0" identifier="gases">
  <qti-response-declaration identifier="R" cardinality="multiple">
    <qti-mapping><qti-map-entry map-key="N" mapped-value="1"/><qti-map-entry map-key="I" mapped-value="-1"/><qti-map-entry map-key="A" mapped-value="1"/></qti-mapping>
  </qti-response-declaration>
  <qti-item-body><qti-choice-interaction response-identifier="R" max-choices="2"><qti-prompt>Which are gases?</qti-prompt>
    <qti-simple-choice identifier="N">neon</qti-simple-choice>
    <qti-simple-choice identifier="I">iron</qti-simple-choice>
    <qti-simple-choice identifier="A">argon</qti-simple-choice>
  </qti-choice-interaction></qti-item-body>
</qti-assessment-item>
