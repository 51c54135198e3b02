package dev.fermata.identity;

/** What an actor may do beyond deciding what they are asked. */
public enum Role {
    /** May do everything in one tenant. Their decision is recorded as an override where they are not asked. */
    ADMIN,
    /** May request approvals, and start the workflows that allow it. */
    STARTER,

    /** May read the server's metrics, which span all tenants. It grants nothing else. */
    MONITOR
}
