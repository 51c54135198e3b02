package dev.fermata.identity;

/** What an actor may do beyond deciding what they are asked. */
public enum Role {
    /**
     * May do everything in one tenant. A decision on a suspension that does not ask them is recorded as an override.
     */
    ADMIN,
    /** May request approvals, and start the workflows that allow it. */
    STARTER,

    /** May read the server's metrics, which span all tenants. It grants nothing else. */
    MONITOR
}
