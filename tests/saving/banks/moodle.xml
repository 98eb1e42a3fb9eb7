<?xml version='1.0' encoding='UTF-8'?>
<quiz>
  <question type="category"><category><text>$course$/top/Science/Water</text></category></question>
<!-- question: 7 -->
  <question type='multichoice'>
    <name><text>Ice</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which is <b>not</b> a form of H<sub>2</sub>O?&nbsp;<img src="@@PLUGINFILE@@/dot.png" alt="dot"></p>]]></text>
<file name="dot.png" path="/" encoding="base64">iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==</file>
    </questiontext>
    <generalfeedback format="html"><text>Water has three states.</text></generalfeedback>
    <defaultgrade>2.0000000</defaultgrade>
    <idnumber>W-1</idnumber>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <correctfeedback format="html"><text>Well done.</text></correctfeedback>
    <answer fraction="-25" format="html">
      <text><![CDATA[<p>ice</p>]]></text>
      <feedback format="html"><text><![CDATA[<p>Ice is <i>solid</i> water.</p>]]></text></feedback>
    </answer>
    <answer fraction="100" format="html">
      <text><![CDATA[<p>dry ice</p>]]></text>
      <feedback format="html"><text></text></feedback>
    </answer>
    <answer fraction="-25" format="html">
      <text><![CDATA[<p>steam</p>]]></text>
      <feedback format="html"><text>Steam is a gas.</text></feedback>
    </answer>
    <hint format="html"><text>Think of carbon.</text></hint>
    <tags><tag><text>states</text></tag></tags>
  </question>
  <question type="essay"><name><text>Rain</text></name><questiontext><text>Why does it rain?</text></questiontext></question>
  <question type="truefalse">
    <name><text>Floating</text></name>
    <questiontext format="markdown"><text>Ice **floats** on water.</text></questiontext>
    <answer fraction="100"><text>true</text><feedback><text>It is less dense.</text></feedback></answer>
    <answer fraction="0"><text>false</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Gases</text></name>
    <questiontext format="plain_text"><text>Which are gases at 20 °C?</text></questiontext>
    <single>false</single>
    <answer fraction="50"><text>A. neon</text></answer>
    <answer fraction="-50"><text>B. iron</text></answer>
    <answer fraction="50"><text>C. argon</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Code</text></name>
    <questiontext format="html"><text>&lt;p&gt;What does this print?&lt;/p&gt;&lt;pre&gt;if 1 &amp;lt; 2:
    print("a")&lt;/pre&gt;</text></questiontext>
    <answer fraction="100" format="html"><text><code>a</code></text></answer>
    <answer fraction="0" format="html"><text><![CDATA[<span lang="de" class="multilang">nichts</span><span lang="en" class="multilang">nothing</span>]]></text></answer>
  </question>
  <question type="multichoice">
    <name><text>Stress</text></name>
    <questiontext><text>Where is the noun stressed?</text></questiontext>
    <image>dot.png</image><image_base64>iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==</image_base64>
    <answer fraction="100"><text><![CDATA[<u>re</u>cord]]></text></answer>
    <answer fraction="0"><text><![CDATA[re<u>cord</u>]]></text></answer>
  </question>
</quiz>
