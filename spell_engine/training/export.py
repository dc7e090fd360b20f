"""Lays out what training found as a pack's tables, under the pack's own word ids."""

import numpy as np

from spell_engine.arrays import Ints, best_in_groups
from spell_engine.context.ngrams import COUNT_STEP, VALUE_OF_ONE, ngram_keys
from spell_engine.context.windows import FRAMES, frame_of
from spell_engine.suggest import real_words
from spell_engine.training.index_builder import build_index
from spell_engine.training.ngram_cleaning import without_slips
from spell_engine.training.ngram_counts import counts_of
from spell_engine.training.pack_writer import PackWriter
from spell_engine.training.recipe import Settings
from spell_engine.training.standings import Standings
from spell_engine.training.statistics import Statistics
from spell_engine.training.survey import pack_ids, unpack_ids
from spell_engine.training.table_builder import build_table
from spell_engine.training.word_classes import analyser
from spell_engine.words import letters
from spell_engine.words.language import Language
from spell_engine.words.lexicon import Flag, count_to_byte
from spell_engine.words.tokens import FIRST_WORD, Mark

_COMMONEST = 150  # words, which show that a sentence is in this language
_MEMBERS_OF_COMMON, _MEMBERS_OF_RARE = 20, 3
_LEAST_ODDS_OF_COMMON, _LEAST_ODDS_OF_RARE = -14.0, -3.0  # in nats, given a slip and no context
_LETTER_GRAMS = 70_000


class Exporter:
    def __init__(
        self, writer: PackWriter, statistics: Statistics, standings: Standings, language: Language, settings: Settings
    ) -> None:
        self._writer, self._statistics, self._standings = writer, statistics, standings
        self._survey, self._language, self._settings = statistics.survey, language, settings
        words, common = self._survey.words, statistics.families.common[FIRST_WORD:]
        rest = np.setdiff1d(np.flatnonzero(standings.kept), common)
        self._new_id = np.full(len(words), int(Mark.UNKNOWN))
        self._new_id[:FIRST_WORD] = np.arange(FIRST_WORD)
        self._first_rare = FIRST_WORD + len(common)
        for name, group, first in (("common", common, FIRST_WORD), ("rest", rest, self._first_rare)):
            trie = writer.trie(name, (words[index] for index in group))
            self._new_id[group] = [first + trie[words[index]] for index in group]
        self._old_id = np.arange(self._first_rare + len(rest))
        self._old_id[self._new_id[common]], self._old_id[self._new_id[rest]] = common, rest

    def export(self) -> None:
        self._lexicon()
        self._index()
        self._letters()
        self._confusion_sets()
        self._ngrams()
        self._vectors()

    def _with(self, flags: int) -> Ints:
        """Survey ids, commonest first."""
        ids = np.flatnonzero(self._standings.kept & (self._standings.flags & flags > 0))
        return ids[np.argsort(-self._survey.count[ids], kind="stable")]

    def _lexicon(self) -> None:
        writer, survey, standings, words = self._writer, self._survey, self._standings, self._survey.words
        columns = {
            "flags": standings.flags,
            "classes": standings.classes,
            "counts": count_to_byte(survey.count) * ~standings.slips,
            "edited_counts": count_to_byte(survey.edited) * ~standings.slips,
        }
        for name, column in columns.items():
            writer.array(name, column[self._old_id] * (self._old_id >= FIRST_WORD))
        writer.array("frames", self._statistics.families.frame[self._old_id[: self._first_rare]].astype(np.uint16))
        writer.mapping(
            "forms",
            {
                word: form
                for word, form in survey.capitalised.items()
                if form != word.capitalize() and standings.flags[survey.ids[word]] & Flag.OFFERED
            },
        )
        edited = survey.edited
        replacements = {}
        for old, new in standings.replacements.items():
            share = min((edited[new] + 2) / (edited[new] + edited[old] + 3), 0.99)
            replacements[words[old]] = f"{words[new]}\t{share:.2f}"
        writer.mapping("replacements", replacements)
        offered = self._with(Flag.OFFERED)
        writer.values["commonest"] = int(count_to_byte(survey.count[offered[:_COMMONEST]]).min())

        # How much rarer than its stem a form tends to be, for each frame of affixes.
        analyses, uses = analyser(survey, self._language.morphology, standings.classes), np.zeros(FRAMES)
        for index in offered.tolist():
            for analysis in analyses(index)[:1]:
                uses[frame_of("", analysis)] += survey.count[index] ** 0.5
        rarity = (np.sqrt(survey.count[offered]).sum() / 4 / (uses + 1)).astype(np.float32)
        writer.array("frame_rarity", count_to_byte(rarity))

    def _index(self) -> None:
        offered = self._with(Flag.OFFERED)
        words = [self._survey.words[index] for index in offered]
        buckets, entries = build_index(words, self._new_id[offered], self._language, self._settings.deleted_words)
        self._writer.array("index_buckets", buckets)
        self._writer.array("index_entries", entries)

    def _letters(self) -> None:
        flags, settled = self._standings.flags, self._with(Flag.SETTLED)
        ordinary = (flags[settled] & Flag.DICTIONARY > 0) & (flags[settled] & Flag.CAPITALISED == 0)
        names = np.union1d(self._with(Flag.NAME), settled[~ordinary])
        for name, ids in zip(letters.MODELS, (settled[ordinary], names), strict=True):
            words = [self._survey.words[index] for index in (ids if len(ids) > len(settled) // 10 else settled)]
            grams, pasts, _ = letters.letter_grams(words)
            chances = np.full(len(grams[0]), 0.01)
            keys, costs, counts = [], [], []
            for gram, past in zip(grams, pasts, strict=True):
                # Witten and Bell: the more kinds of letter have followed a past, the more the shorter past counts.
                distinct, first, gram_of, times = np.unique(gram, True, True, True)
                _, past_of, past_times = np.unique(past, return_inverse=True, return_counts=True)
                kinds = np.bincount(past_of[first])[past_of]
                chances = (times[gram_of] + kinds * chances) / (past_times[past_of] + kinds)
                keys.append(distinct)
                costs.append(-np.log(chances[first]))
                counts.append(times)
            kept = np.argsort(-np.concatenate(counts), kind="stable")[:_LETTER_GRAMS]
            values = 1 + np.rint(np.concatenate(costs)[kept] / letters.COST_STEP).astype(np.int64)
            self._writer.array(name, build_table(np.concatenate(keys)[kept], values))

    def _confusion_sets(self) -> None:
        pairs, families = self._standings.neighbours, self._statistics.families
        log_counts = np.log1p(self._survey.count)
        odds = log_counts[pairs.meant] - log_counts[pairs.typed] - pairs.cost
        typed = self._new_id[pairs.typed]
        is_common = typed < self._first_rare
        chosen = []
        for group, most, least in (
            (is_common, _MEMBERS_OF_COMMON, _LEAST_ODDS_OF_COMMON),
            (~is_common, _MEMBERS_OF_RARE, _LEAST_ODDS_OF_RARE),
        ):
            places = np.flatnonzero(group & (odds > least) & (pairs.cost < 14))
            chosen.append(places[best_in_groups(typed[places], odds[places], most)])
        pairs = pairs.where(np.concatenate(chosen))
        rows = np.pad(families.row, (0, len(log_counts) - len(families.row)), constant_values=Mark.UNKNOWN)
        same_stem = families.stem_row[rows[pairs.typed]] == families.stem_row[rows[pairs.meant]]
        relations = (
            np.rint(pairs.cost / real_words.COST_STEP)
            + real_words.HOMOPHONE * pairs.homophone
            + real_words.SAME_STEM * same_stem
        )
        self._writer.array(
            "confusion_sizes", np.bincount(self._new_id[pairs.typed], minlength=len(self._old_id)).astype(np.uint8)
        )
        self._writer.array("confusion_members", self._new_id[pairs.meant].astype(np.min_scalar_type(self._first_rare)))
        self._writer.array("confusion_relations", relations.astype(np.uint8))

    def _ngrams(self) -> None:
        seen, writer = self._survey.seen, self._writer
        total = float(seen[Mark.UNKNOWN :].sum())
        (pair_keys, pair_counts), (triple_keys, triple_counts) = (
            without_slips(self._statistics.ngrams[order], order, self._survey, self._standings.neighbours)
            for order in (2, 3)
        )
        pairs, triples = unpack_ids(pair_keys, 2), unpack_ids(triple_keys, 3)

        # Among equal counts, those that chance favours are likelier to be met again.
        halves = [counts_of((pair_keys, pair_counts), pack_ids(half)) for half in (triples[:2], triples[1:])]
        expected = [seen[pairs[0]] * seen[pairs[1]] / total, halves[0] * halves[1] / (seen[triples[1]] + 1)]
        worths = [
            weight
            * (counts + 0.9 * chance / (chance + 0.3))
            * np.all([self._new_id[column] != Mark.UNKNOWN for column in ids], axis=0)
            for ids, counts, chance, weight in zip(
                (pairs, triples), (pair_counts, triple_counts), expected, (1.4, 1.0), strict=True
            )
        ]
        worths[1] *= np.minimum(*halves) > 0
        everything = np.sort(np.concatenate(worths))
        least = everything[-self._settings.ngrams] if len(everything) > self._settings.ngrams else 0
        kept_pairs, kept_triples = (worth > least for worth in worths)
        keys = [
            ngram_keys(*(self._new_id[column[kept]] for column in ids))
            for ids, kept in ((pairs, kept_pairs), (triples, kept_triples))
        ]
        counts = np.concatenate([pair_counts[kept_pairs], triple_counts[kept_triples]])
        writer.array(
            "ngrams",
            build_table(np.concatenate(keys), np.rint(np.log(counts) / COUNT_STEP).astype(np.int64) + VALUE_OF_ONE),
        )

        unlisted = [
            np.maximum(seen - np.bincount(side[kept_pairs], pair_counts[kept_pairs], len(seen)), 0.01 * seen)
            for side in pairs
        ]
        margins = np.stack([seen, *unlisted])[:, self._old_id[: self._first_rare]]
        writer.array("ngram_margins", count_to_byte(margins.astype(np.float32)))
        writer.values["ngram_tokens"] = round(total)
        writer.values["unlisted_pairs"] = round(float(unlisted[0][Mark.UNKNOWN :].sum())) + 1
        writer.values["ngram_share"] = round(float(seen[FIRST_WORD:].sum() / self._survey.count[FIRST_WORD:].sum()), 3)

    def _vectors(self) -> None:
        writer, network = self._writer, self._statistics.network
        rows = self._statistics.families.row[self._old_id[: self._first_rare]]
        inputs, outputs = self._statistics.word_vectors[:, rows]
        has_vector = inputs.any(axis=1)
        writer.array("word2vec_rows", has_vector)
        writer.vectors("word2vec_inputs", inputs, 8)
        writer.vectors("word2vec_outputs", outputs, 8)
        for side, name in enumerate(("neighbour", "word")):
            writer.vectors(f"network_{name}s", network.words[side, rows], 2)
            writer.vectors(f"network_{name}_frames", network.frames[side], 2)
        for name, weights in (("hidden", network.hidden), ("bias", network.hidden_bias), ("output", network.output)):
            writer.array(f"network_{name}", weights.astype(np.float16))
