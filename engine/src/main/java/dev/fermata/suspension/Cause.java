package dev.fermata.suspension;

/** What brought a decision about. */
public enum Cause {
    /** Someone who was asked. */
    PERSON,
    /** The deadline passed. No person is attached. */
    TIMEOUT,
    /** An admin who was not asked. */
    OVERRIDE
}
