package dev.fermata.suspension;

/** What a decision says. Later releases may add verdicts. */
public enum Verdict {
    APPROVED,
    REJECTED
}
