package dev.fermata.samples.expense;

import dev.fermata.samples.expense.Expense.Finding;

/** Up to its allowance a claim needs no review, and above its cap no reviewer may approve it. Both are in euros. */
record Policy(int allowance, int cap) {
    static Expense check(Expense expense) {
        return expense.withFinding(of(expense.claim().kind()).judge(expense.claim()));
    }

    private static Policy of(Kind kind) {
        return switch (kind) {
            case TRAVEL -> new Policy(100, 5_000);
            case MEALS -> new Policy(50, 1_000);
            case EQUIPMENT -> new Policy(150, 10_000);
        };
    }

    private Finding judge(Claim claim) {
        if (claim.exceeds(cap)) {
            return Finding.OVER_CAP;
        }
        return claim.exceeds(allowance) ? Finding.NEEDS_REVIEW : Finding.WITHIN_ALLOWANCE;
    }
}
