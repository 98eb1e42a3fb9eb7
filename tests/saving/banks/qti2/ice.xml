<?xml version="1.0"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="ice" title="Ice">
  <responseDeclaration identifier="RESPONSE" cardinality="single" baseType="identifier">
    <correctResponse><value>B</value></correctResponse>
  </responseDeclaration>
  <itemBody>
    <p>Look: <img src="drop.svg" alt="a drop"/></p>
    <rubricBlock view="scorer"><p>It is carbon dioxide.</p></rubricBlock>
    <choiceInteraction responseIdentifier="RESPONSE" maxChoices="1" shuffle="true">
      <prompt>Which is <b>not</b> water?</prompt>
      <simpleChoice identifier="A">ice<feedbackInline outcomeIdentifier="FEEDBACK" identifier="A" showHide="show">Ice is solid water.</feedbackInline></simpleChoice>
      <simpleChoice identifier="B">dry ice</simpleChoice>
      <simpleChoice identifier="C">steam</simpleChoice>
    </choiceInteraction>
  </itemBody>
  <modalFeedback outcomeIdentifier="FEEDBACK" identifier="C" showHide="show">Steam is a gas.</modalFeedback>
</assessmentItem>
