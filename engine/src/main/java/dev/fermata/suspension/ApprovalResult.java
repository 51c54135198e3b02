package dev.fermata.suspension;

import dev.fermata.json.Json;
import java.util.List;

/** How an approval ended, as a workflow learns it. */
public interface ApprovalResult {
    /** The decision that settled it. */
    Decision decision();

    /** Every decision that counted, oldest first. Those that an edit or a return voided are left out. */
    List<Decision> decisions();

    /** The payload that was decided on, with any edits. Act on this one. */
    Json payload();

    /** The payload as it was first shown. */
    Json originalPayload();
}
