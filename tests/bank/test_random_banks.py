"""Seeded random banks in every layout: the key is right or the question is refused, never wrong."""

import random
from dataclasses import replace

import pytest
from made_banks import SAVED, WORDS, WRITERS, random_bank, workbook

from kb.errors import FoilscoreError
from scorer.bank import bank_of_data
from scorer.saving import BankFile, Edit, Option

ROUNDS = 150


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


def random_edit(chance, question):
    edit = Edit.of(question)
    options, fresh = list(edit.options), [word for word in WORDS if word not in question.options]
    chance.shuffle(fresh)
    for action in chance.sample(["stem", "text", "add", "remove", "key", "order", "drop"], 2):
        place = chance.randrange(len(options))
        if action == "stem":
            edit = replace(edit, stem=edit.stem.replace("like", chance.choice(["unlike", "as ő"])))
        elif action == "text":
            options[place] = replace(options[place], text=fresh.pop())
        elif action == "add" and len(options) < 5 + (question.origin.format != "typed"):
            options.insert(place + 1, Option(fresh.pop()))
        elif action == "remove" and not options[place].right and len(edit.keys) < len(options) - 1:
            del options[place]
        elif action == "key":
            options = [replace(one, right=n == place) for n, one in enumerate(options)]
        elif action == "order":
            chance.shuffle(options)
        elif action == "drop":
            edit = replace(edit, dropped=chance.random() < 0.7)
    return replace(edit, options=tuple(options))


@pytest.mark.parametrize("write", SAVED)
def test_edits_survive_a_save(write, tmp_path):
    path = tmp_path / "bank"
    for seed in range(ROUNDS // 10 if write is workbook else ROUNDS):
        chance = random.Random(seed)
        path.write_bytes(write(chance, random_bank(chance, tricky=False)))
        file = BankFile(path)
        questions = file.bank.questions
        edits = {
            n: random_edit(chance, q) for n, q in enumerate(questions) if chance.random() < 0.7
        }
        every = [(edits.get(n, Edit.of(q)), q) for n, q in enumerate(questions)]
        expected = [content(edit.applied_to(q)) for edit, q in every if not edit.dropped]
        if not expected:
            continue
        try:
            saved = bank_of_data(file.content(edits), "saved")
        except FoilscoreError as error:
            pytest.fail(f"seed {seed}: {error}")
        assert list(map(content, saved.questions)) == expected, seed
