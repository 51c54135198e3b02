package dev.fermata.suspension;

/** What caused a decision. */
public enum Cause {
    /** Someone who was asked, or their delegate or substitute. */
    PERSON,
    /** The deadline passed. No person is attached. */
    TIMEOUT,
    /** An admin, in place of the voters. */
    OVERRIDE,
    /** An admin changed the voters, so that the votes already cast met the quorum. It is not a vote itself. */
    VOTERS_CHANGED
}
