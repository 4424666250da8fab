#include "base/bitset.h"

#include <string.h>

static cadre_status grow_zeroed(uint64_t **words, size_t old_count, size_t new_count) {
    CADRE_TRY(cadre_resize(words, new_count, sizeof **words));
    memset(*words + old_count, 0, (new_count - old_count) * sizeof **words);
    return CADRE_OK;
}

cadre_status cadre_bitset_reserve(cadre_bitset *set, uint32_t capacity) {
    if (capacity <= set->capacity) return CADRE_OK;
    const uint32_t grown = (uint32_t)cadre_round_up(capacity + capacity / 4, 4096);
    CADRE_TRY(grow_zeroed(&set->words, set->capacity / 64, grown / 64));
    CADRE_TRY(grow_zeroed(&set->summary, set->capacity / 4096, grown / 4096));
    set->capacity = grown;
    return CADRE_OK;
}

void cadre_bitset_free(cadre_bitset *set) {
    free(set->words);
    free(set->summary);
    *set = (cadre_bitset){};
}

static void fill_bits(uint64_t *words, uint32_t first, uint32_t last) {
    for (uint32_t word = first / 64; word <= last / 64; word++) {
        uint64_t mask = UINT64_MAX;
        if (word == first / 64) mask &= UINT64_MAX << (first % 64);
        if (word == last / 64) mask &= UINT64_MAX >> (63 - last % 64);
        words[word] |= mask;
    }
}

void cadre_bitset_add_range(cadre_bitset *set, uint32_t first, uint32_t count) {
    if (count == 0) return;
    const uint32_t last = first + count - 1;
    fill_bits(set->words, first, last);
    fill_bits(set->summary, first / 64, last / 64);
    if (set->end == 0 || first < set->begin) set->begin = first;
    if (last >= set->end) set->end = last + 1;
}

// The first word at or after `from` with a member in it, or CADRE_NONE.
static uint32_t next_word(const cadre_bitset *set, uint32_t from) {
    uint64_t mask = UINT64_MAX << (from % 64);
    for (uint32_t block = from / 64; block * 4096 < set->end; block++, mask = UINT64_MAX) {
        const uint64_t bits = set->summary[block] & mask;
        if (bits) return block * 64 + (uint32_t)__builtin_ctzll(bits);
    }
    return CADRE_NONE;
}

void cadre_bitset_clear(cadre_bitset *set) {
    for (uint32_t block = set->begin / 4096; block * 4096 < set->end; block++) {
        for (uint64_t bits = set->summary[block]; bits; bits &= bits - 1) {
            set->words[block * 64 + (uint32_t)__builtin_ctzll(bits)] = 0;
        }
        set->summary[block] = 0;
    }
    set->begin = set->end = 0;
}

uint32_t cadre_bitset_count(const cadre_bitset *set) {
    uint32_t count = 0;
    for (uint32_t w = next_word(set, set->begin / 64); w != CADRE_NONE; w = next_word(set, w + 1)) {
        count += set->words[w] == UINT64_MAX ? 64 : (uint32_t)__builtin_popcountll(set->words[w]);
    }
    return count;
}

uint32_t cadre_bitset_next(const cadre_bitset *set, uint32_t from) {
    if (from >= set->end) return CADRE_NONE;
    const uint64_t rest = set->words[from / 64] >> (from % 64);
    if (rest) return from + (uint32_t)__builtin_ctzll(rest);
    const uint32_t word = next_word(set, CADRE_MAX(from / 64 + 1, set->begin / 64));
    if (word == CADRE_NONE) return CADRE_NONE;
    return word * 64 + (uint32_t)__builtin_ctzll(set->words[word]);
}

uint32_t cadre_bitset_take_first(cadre_bitset *set) {
    const uint32_t first = cadre_bitset_next(set, set->begin);
    if (first == CADRE_NONE) return CADRE_NONE;
    uint64_t *word = &set->words[first / 64];
    *word &= *word - 1;
    if (*word == 0) set->summary[first / 4096] &= ~(UINT64_C(1) << (first / 64 % 64));
    set->begin = first + 1;
    if (set->begin == set->end) set->begin = set->end = 0;
    return first;
}

uint32_t cadre_bitset_run_end(const cadre_bitset *set, uint32_t from) {
    for (; from < set->end; from = (from / 64 + 1) * 64) {
        const uint64_t gaps = ~set->words[from / 64] >> (from % 64);
        if (gaps) return from + (uint32_t)__builtin_ctzll(gaps);
    }
    return from;
}
