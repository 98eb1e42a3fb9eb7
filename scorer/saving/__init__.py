"""A bank saved with a teacher's edits, in its own format or in another."""

from scorer.saving.bank_file import BankFile, ChangedOnDisk, Loss, convert
from scorer.saving.conversion import FORMATS
from scorer.saving.edit import Edit, Edits, Option

__all__ = ["FORMATS", "BankFile", "ChangedOnDisk", "Edit", "Edits", "Loss", "Option", "convert"]
