<?xml version="1.0"?>
<assessmentTest identifier="test"><testPart><assessmentSection>
  <assessmentItemRef identifier="ice" href="ice.xml"/>
  <assessmentItemRef identifier="gap" href="gap.xml"/>
</assessmentSection></testPart></assessmentTest>
