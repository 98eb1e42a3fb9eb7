"""Seeded random banks in every layout: the key is right or the question is refused, never wrong."""

import random
import re

import pytest
from made_banks import SAVED, WRITERS, pipe_table, random_bank, workbook
from random_edits import STEMS, random_edits

from kb.errors import FoilscoreError
from scorer.bank import bank_of_data
from scorer.saving import BankFile, Edit

ROUNDS = 60


def content(question):
    return question.stem, sorted(question.answers), list(question.distractors)


def meant(made):
    wrong = [text for place, text in enumerate(made.options) if place not in made.keys]
    return made.stem, sorted(made.options[key] for key in made.keys), wrong


@pytest.mark.parametrize("tricky", [False, True])
@pytest.mark.parametrize("write", WRITERS)
def test_a_key_is_right_or_refused(write, tricky):
    for seed in range(ROUNDS // 5 if write is workbook else ROUNDS):
        chance = random.Random(seed)
        made = random_bank(chance, tricky)
        bank = bank_of_data(write(chance, made), f"seed {seed}")
        assert len(bank.questions) + len(bank.skipped) == len(made), (seed, bank.skipped)
        assert list(map(content, bank.questions)) == [meant(made[n]) for n in bank.places], seed
        for skipped in bank.skipped:
            assert skipped.malformed, skipped
            assert tricky or "count from 0 or from 1" in skipped.why, skipped


@pytest.mark.parametrize("write", SAVED)
def test_edits_survive_a_save(write, tmp_path):
    path = tmp_path / "bank"
    for seed in range(ROUNDS // 10 if write is workbook else ROUNDS // 2):
        chance = random.Random(seed)
        path.write_bytes(write(chance, random_bank(chance, tricky=False)))
        file = BankFile(path)
        if file.bank.skipped:
            continue
        stems = STEMS[: 1 if write is pipe_table else None]
        edits = random_edits(file.bank.questions, chance, several=False, stems=stems)
        every = [(edits.get(n, Edit.of(q)), q) for n, q in enumerate(file.bank.questions)]
        if any(len(edit.keys) == len(edit.options) for edit in edits.values()):
            continue
        try:
            saved = bank_of_data(file.content(edits), "saved", need_distractors=False)
        except FoilscoreError as error:
            # An edit may take away the one key that showed how the file counts.
            assert re.search("from 0 or from 1|Select all that apply", str(error)), seed
        else:
            expected = [content(edit.applied_to(q)) for edit, q in every if not edit.dropped]
            assert list(map(content, saved.questions)) == expected, seed
