<?xml version="1.0" encoding="ISO-8859-1"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"><assessment ident="a" title="Water"><section ident="s">
  <item ident="canvas" title="Ice">
    <itemmetadata><qtimetadata>
      <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>multiple_choice_question</fieldentry></qtimetadatafield>
      <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>2.0</fieldentry></qtimetadatafield>
      <qtimetadatafield><fieldlabel>original_answer_ids</fieldlabel><fieldentry>11,12,13</fieldentry></qtimetadatafield>
    </qtimetadata></itemmetadata>
    <presentation>
      <material><mattext texttype="text/html">&lt;p&gt;Which is &lt;b&gt;not&lt;/b&gt; water?&lt;/p&gt;</mattext></material>
      <response_lid ident="response1" rcardinality="Single"><render_choice>
        <response_label ident="11"><material><mattext texttype="text/plain">ice</mattext></material></response_label>
        <response_label ident="12"><material><mattext texttype="text/plain">dry ice</mattext></material></response_label>
        <response_label ident="13"><material><mattext texttype="text/plain">steam</mattext></material></response_label>
      </render_choice></response_lid>
    </presentation>
    <resprocessing>
      <respcondition continue="Yes"><conditionvar><varequal respident="response1">11</varequal></conditionvar><displayfeedback linkrefid="11_fb"/></respcondition>
      <respcondition continue="No"><conditionvar><varequal respident="response1">12</varequal></conditionvar><setvar action="Set" varname="SCORE">100</setvar><displayfeedback linkrefid="correct_fb"/></respcondition>
    </resprocessing>
    <itemfeedback ident="correct_fb"><flow_mat><material><mattext>Well done.</mattext></material></flow_mat></itemfeedback>
    <itemfeedback ident="11_fb"><flow_mat><material><mattext>Ice is solid water.</mattext></material></flow_mat></itemfeedback>
  </item>
  <item ident="essay"><presentation><material><mattext>Why does it rain?</mattext></material><response_str ident="r"><render_fib/></response_str></presentation></item>
  <item ident="respondus">
    <presentation>
      <material><mattext>What floats here?</mattext><matimage uri="pond.png"/><mattext texttype="text/html"><![CDATA[<i>Look</i> closely.]]></mattext></material>
      <response_lid ident="r" rcardinality="Single"><render_choice>
        <response_label ident="A"><material><mattext>cork</mattext></material></response_label>
        <response_label ident="B"><material><mattext>lead</mattext></material></response_label>
        <response_label ident="C"><material><mattext>gold</mattext></material></response_label>
      </render_choice></response_lid>
    </presentation>
    <resprocessing>
      <respcondition><conditionvar><varequal respident="r">A</varequal></conditionvar><setvar varname="que_score" action="Set">10</setvar><displayfeedback linkrefid="FA"/></respcondition>
      <respcondition><conditionvar><varequal respident="r">B</varequal></conditionvar><setvar varname="que_score" action="Add">0</setvar><displayfeedback linkrefid="FB"/></respcondition>
      <respcondition><conditionvar><varequal respident="r">C</varequal></conditionvar><setvar varname="que_score" action="Add">0</setvar></respcondition>
    </resprocessing>
    <itemfeedback ident="FA"><material><mattext>Cork is light.</mattext></material></itemfeedback>
    <itemfeedback ident="FB"><material><mattext>Lead is heavy.</mattext></material></itemfeedback>
  </item>
  <item title="blackboard">
    <itemmetadata><bbmd_questiontype>Multiple Choice</bbmd_questiontype></itemmetadata>
    <presentation><flow><material><mat_extension><mat_formattedtext type="HTML">Which is a gas?</mat_formattedtext></mat_extension></material>
      <response_lid ident="response" rcardinality="Single"><render_choice>
        <flow_label><response_label ident="a1"><flow_mat><material><mat_extension><mat_formattedtext type="HTML">neon</mat_formattedtext></mat_extension></material></flow_mat></response_label></flow_label>
        <flow_label><response_label ident="b2"><flow_mat><material><mat_extension><mat_formattedtext type="HTML">iron</mat_formattedtext></mat_extension></material></flow_mat></response_label></flow_label>
      </render_choice></response_lid></flow>
    </presentation>
    <resprocessing>
      <respcondition title="correct"><conditionvar><varequal respident="response">a1</varequal></conditionvar><setvar variablename="SCORE" action="Set">SCORE.max</setvar></respcondition>
      <respcondition title="incorrect"><conditionvar><other/></conditionvar><setvar variablename="SCORE" action="Set">0</setvar></respcondition>
      <respcondition><conditionvar><varequal respident="a1"/></conditionvar><setvar variablename="SCORE" action="Set">100</setvar><displayfeedback linkrefid="a1"/></respcondition>
      <respcondition><conditionvar><varequal respident="b2"/></conditionvar><setvar variablename="SCORE" action="Set">0</setvar><displayfeedback linkrefid="b2"/></respcondition>
    </resprocessing>
    <itemfeedback ident="b2"><solution><solutionmaterial><flow_mat><material><mat_extension><mat_formattedtext type="HTML">Iron is a metal.</mat_formattedtext></mat_extension></material></flow_mat></solutionmaterial></solution></itemfeedback>
  </item>
  <item title="ultra">
    <itemmetadata><bbmd_questiontype>Multiple Answer</bbmd_questiontype></itemmetadata>
    <presentation><material><mattext>Which is a metal?</mattext></material>
      <response_lid ident="response" rcardinality="Multiple"><render_choice>
        <response_label ident="new_1"><material><mattext>argon</mattext></material></response_label>
        <response_label ident="new_2"><material><mattext>tin</mattext></material></response_label>
      </render_choice></response_lid>
    </presentation>
    <resprocessing><respcondition title="correct"><conditionvar><and><not><varequal respident="response">old1</varequal></not><varequal respident="response">old2</varequal></and></conditionvar><setvar variablename="SCORE" action="Set">SCORE.max</setvar></respcondition></resprocessing>
  </item>
</section></assessment></questestinterop>
