"""The XML of CLEF's reading tests, in which a passage's questions follow it."""

from collections.abc import Iterator

from scorer.bank.entry import Entry, choice_question
from scorer.bank.xml_file import elements, text_of


def read(data: bytes, name: str) -> Iterator[Entry]:
    for test in elements(data, name, "reading-test"):
        document = text_of(test.find("doc"))
        topic = next((topic.get("t_id") for topic in test.iterancestors("topic")), None)
        for question in test.iter("q", "question"):
            answers = question.findall("answer")
            yield choice_question(
                f"{name}:{question.sourceline}",
                text_of(question.find("q_str")),
                [text_of(answer) for answer in answers],
                [
                    n
                    for n, answer in enumerate(answers)
                    if answer.get("correct", "").lower() == "yes"
                ],
                id="-".join(filter(None, (topic, test.get("r_id"), question.get("q_id")))),
                document=document,
            )
