package dev.fermata.identity;

/** What an actor may do within one tenant, beyond deciding what they are asked. */
public enum Role {
    /** May do everything. A decision on a suspension that is not theirs is recorded as an override. */
    ADMIN,
    /** May request approvals, and start the workflows that allow it. */
    STARTER
}
