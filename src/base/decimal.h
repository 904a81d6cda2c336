/* Decimal digits, for text that has millions of numbers: printf takes several times as long over each. */
#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#include <stdint.h>

/* Writes a number with at least `least` digits and no null, and returns its end. */
static inline char *put_decimal(char *at, uint64_t number, int least)
{
    int count = 1;

    for (uint64_t rest = number / 10; rest > 0 || count < least; rest /= 10)
        count++;
    for (char *digit = at + count; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return at + count;
}

#endif
