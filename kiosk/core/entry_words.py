"""What an entry did, in a line for a lead to read."""

from collections.abc import Sequence
from typing import assert_never

from engine.tally import entries as log
from engine.tally.entries import short_id
from engine.teams import Teams
from engine.words import plural


def describe_entry(entry: log.Entry, teams: Teams) -> str:
    """Word an entry for people. It leaves out the lead's reason and a setting's value, which might spell a code."""
    match payload := entry.payload:
        case log.EventCreated():
            return "Created the event"
        case log.Join():
            return "Joined the event"
        case log.Batch():
            return f"Imported {plural(sum(len(row.codes) for row in payload.rows), 'card')}"
        case log.Revision():
            return f"Updated batch {short_id(payload.batch)} from its list"
        case log.Artwork():
            return "Added a picture"
        case log.HandOut():
            return f"Handed out at {payload.place}" if payload.place else "Hand-out taken back"
        case log.Amendment():
            value = "" if payload.points is None else plural(payload.points, "point")
            return f"Design corrected to {', '.join(filter(None, [payload.name, value]))}"
        case log.Setting():
            return "Changed a setting"
        case log.Visit():
            cards = plural(len(payload.codes), "card")
            return f"Counted for {teams[payload.team].name} in visit {short_id(entry.id)}, {cards}"
        case log.Extra():
            points = plural(payload.points, "point")
            if payload.source == "bonus":
                return f"Given to {teams[payload.team].name}, {points}"
            cards = word_piles(payload.piles) or plural(payload.cards, "card")
            return f"Counted for {teams[payload.team].name}, {points} on {cards}"
        case log.Undo():
            return f"Undid {short_id(payload.visit)}"
        case log.Move():
            part = f"{plural(len(payload.codes), 'card')} of " if payload.codes else ""
            return f"Moved {part}{short_id(payload.visit)} to {teams[payload.team].name}"
        case log.Flag():
            return f"Flagged as used{_how_many(payload.codes)}"
        case log.Lift():
            return f"Flag lifted{_how_many(payload.codes)}"
        case log.Void():
            return f"{'Struck' if payload.strike else 'Voided'}{_how_many(payload.codes)}"
        case log.Restore():
            return f"Restored{_how_many(payload.codes)}"
        case log.Award():
            return f"Awarded to visit {short_id(payload.visit)}"
        case log.PassBatch():
            return f"Made {plural(len(payload.passes), 'pass', 'passes')} for {teams[payload.team].name}"
        case log.PassVoid():
            return "Voided a pass" if payload.void else "Restored a pass"
        case log.DuelResult():
            return f"Recorded a duel, {payload.hands_won[0]} hands to {payload.hands_won[1]}"
        case log.DuelReopened():
            return f"Took back the last hand of duel {short_id(payload.duel)}"
        case log.GameResult():
            return f"Recorded a game of {payload.game}"
        case log.GameReopened():
            return f"Took back the last move of game {short_id(payload.game)}"
        case log.Close():
            return "Closed its laptop"
        case log.SealTaken():
            return "Took the seal"
        case log.SealGivenUp():
            return "Handed the seal over"
        case log.Seal():
            return "Sealed the result"
        case log.Reopen():
            return "Reopened"
        case _:
            assert_never(payload)


def word_piles(piles: Sequence[tuple[int, int]]) -> str:
    return ", ".join(f"{plural(cards, 'card')} of {value:,}" for cards, value in piles)


def _how_many(codes: Sequence[str]) -> str:
    return f", {plural(len(codes), 'card')}" if len(codes) > 1 else ""
