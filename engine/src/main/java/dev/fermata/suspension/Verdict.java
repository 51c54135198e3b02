package dev.fermata.suspension;

/** What a decision says. */
public enum Verdict {
    APPROVED,
    REJECTED,
    /** Sent back for correction. One person's decision is enough, and it voids the votes so far. */
    RETURNED
}
