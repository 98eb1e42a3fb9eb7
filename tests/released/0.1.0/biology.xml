<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/Biology</text></category>
  </question>
  <question type="multichoice">
    <name><text>Cell powerhouse</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which organelle makes most of a cell's ATP?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>ribosome</text></answer>
    <answer fraction="100" format="html"><text>mitochondrion</text></answer>
    <answer fraction="0" format="html"><text>lysosome</text></answer>
    <answer fraction="0" format="html"><text>Golgi apparatus</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Photosynthesis gas</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which gas do plants take in for photosynthesis?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>oxygen</text></answer>
    <answer fraction="0" format="html"><text>nitrogen</text></answer>
    <answer fraction="100" format="html"><text>carbon dioxide</text></answer>
    <answer fraction="0" format="html"><text>hydrogen</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Blood pigment</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which protein carries oxygen in red blood cells?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>insulin</text></answer>
    <answer fraction="100" format="html"><text>hemoglobin</text></answer>
    <answer fraction="0" format="html"><text>keratin</text></answer>
    <answer fraction="0" format="html"><text>Tuesday</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Windpipe</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which tube carries air from the larynx to the lungs?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="100" format="html"><text>trachea</text></answer>
    <answer fraction="0" format="html"><text>esophagus</text></answer>
    <answer fraction="0" format="html"><text>windpipe</text></answer>
    <answer fraction="0" format="html"><text>aorta</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Gamete division</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which kind of cell division produces gametes?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>mitosis</text></answer>
    <answer fraction="0" format="html"><text>binary fission</text></answer>
    <answer fraction="0" format="html"><text>budding</text></answer>
    <answer fraction="100" format="html"><text>meiosis</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Catalyst</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>A protein that speeds up a chemical reaction is called an</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>hormone</text></answer>
    <answer fraction="0" format="html"><text>vitamin</text></answer>
    <answer fraction="100" format="html"><text>enzyme</text></answer>
    <answer fraction="0" format="html"><text>receptor</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Osmosis</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>What is osmosis?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="100" format="html"><text>The movement of water across a partly permeable membrane, from a dilute solution to a more concentrated one</text></answer>
    <answer fraction="0" format="html"><text>Cell division</text></answer>
    <answer fraction="0" format="html"><text>Active transport</text></answer>
    <answer fraction="0" format="html"><text>Digestion of starch</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Chromosome count</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>How many chromosomes does a human body cell have?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>48</text></answer>
    <answer fraction="0" format="html"><text>23</text></answer>
    <answer fraction="100" format="html"><text>46</text></answer>
    <answer fraction="0" format="html"><text>92</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Not a mammal</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which of these animals is NOT a mammal?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>whale</text></answer>
    <answer fraction="0" format="html"><text>bat</text></answer>
    <answer fraction="100" format="html"><text>shark</text></answer>
    <answer fraction="0" format="html"><text>None of the above</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Glucose</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>What is the formula of glucose?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="100" format="html"><text><![CDATA[C<sub>6</sub>H<sub>12</sub>O<sub>6</sub>]]></text></answer>
    <answer fraction="0" format="html"><text><![CDATA[C<sub>12</sub>H<sub>22</sub>O<sub>11</sub>]]></text></answer>
    <answer fraction="0" format="html"><text><![CDATA[C<sub>2</sub>H<sub>5</sub>OH]]></text></answer>
    <answer fraction="0" format="html"><text><![CDATA[CH<sub>3</sub>COOH]]></text></answer>
  </question>
  <question type="multichoice">
    <name><text>Bile</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Which organ makes bile?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>pancreas</text></answer>
    <answer fraction="0" format="html"><text>liver</text></answer>
    <answer fraction="0" format="html"><text>kidney</text></answer>
    <answer fraction="100" format="html"><text>gallbladder</text></answer>
  </question>
  <question type="multichoice">
    <name><text>Natural selection</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Who wrote <em>On the Origin of Species</em>?</p>]]></text>
    </questiontext>
    <single>true</single>
    <answer fraction="0" format="html"><text>Gregor Mendel</text></answer>
    <answer fraction="0" format="html"><text>Louis Pasteur</text></answer>
    <answer fraction="0" format="html"><text>Carl Linnaeus</text></answer>
    <answer fraction="100" format="html"><text>Charles Darwin</text></answer>
  </question>
  <question type="essay">
    <name><text>Heart</text></name>
    <questiontext format="html">
      <text><![CDATA[<p>Describe the path of blood through the heart.</p>]]></text>
    </questiontext>
  </question>
</quiz>
