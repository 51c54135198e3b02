package dev.fermata.identity;

/** Where a {@link Substitution} stands, by the database's clock. */
public enum SubstitutionStatus {
    /** Its period has not begun. */
    UPCOMING,
    /** The substitute stands in now. */
    ACTIVE,
    /** Its period is over. */
    EXPIRED,
    /** Someone ended it before its period was over, or before it began. */
    ENDED
}
