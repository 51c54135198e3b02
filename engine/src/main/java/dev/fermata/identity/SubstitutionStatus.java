package dev.fermata.identity;

/** The status of a {@link Substitution}, by the database's clock. */
public enum SubstitutionStatus {
    /** Its period has not begun. */
    UPCOMING,
    /** The substitute can act now. */
    ACTIVE,
    /** Its period is over. */
    EXPIRED,
    /** Someone ended it before its period was over, or before it began. */
    ENDED
}
