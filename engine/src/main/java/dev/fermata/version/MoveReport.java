package dev.fermata.version;

/** The totals of a move, or of its dry run. */
public interface MoveReport {
    /** How many executions have moved, or in a dry run could. */
    long moved();

    /** How many of those show approvers different content than before, which voids their votes and approvals. */
    long needingNewApproval();

    /** How many stay on the old version. */
    long stayed();

    /** How many stay for this reason. */
    long stayed(Obstacle obstacle);
}
