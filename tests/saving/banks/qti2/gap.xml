<?xml version="1.0"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="gap" title="Gap">
  <responseDeclaration identifier="R" cardinality="single"><correctResponse><value>F</value></correctResponse></responseDeclaration>
  <itemBody><p>Ice <inlineChoiceInteraction responseIdentifier="R"><inlineChoice identifier="S">sinks</inlineChoice><inlineChoice identifier="F">floats</inlineChoice></inlineChoiceInteraction> in water.</p></itemBody>
  <responseProcessing><responseCondition><responseIf>
    <match><variable identifier="R"/><baseValue baseType="identifier">F</baseValue></match>
    <setOutcomeValue identifier="SCORE"><baseValue baseType="float">1</baseValue></setOutcomeValue>
  </responseIf></responseCondition></responseProcessing>
</assessmentItem>
