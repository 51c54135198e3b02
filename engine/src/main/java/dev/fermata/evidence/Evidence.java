package dev.fermata.evidence;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.UUID;

/**
 * Exports who was asked, what they saw, who decided, for whom, when and why, and whether the vote still counts.
 * Thread-safe. Later releases may add fields, and columns at the end.
 *
 * <p>An export is UTF-8. It is read a page at a time, so it takes bounded memory, and may or may not include changes
 * made meanwhile. The stream is flushed and left open. If a method throws, as it does with {@link UnavailableException}
 * while the database is unreachable, discard what it wrote.
 */
public interface Evidence {
    /** How decisions are written. */
    enum Format {
        JSON,
        /**
         * RFC 4180, with a byte-order mark and a header. Text that a spreadsheet could take for a formula gets an
         * apostrophe in front, at the start of a cell and after a semicolon, a tab or a line break.
         */
        CSV
    }

    /**
     * Writes an execution and its descendants as one JSON document: each with its suspensions, decisions and history.
     *
     * @throws NotFoundException if the tenant has no such execution
     */
    void exportExecution(UUID id, OutputStream out) throws IOException;

    /**
     * Writes the decisions of a period, oldest first, those by timeout included.
     *
     * @param until the first moment after the period
     * @throws InvalidInputException unless {@code from} is before {@code until}
     */
    void exportDecisions(Instant from, Instant until, Format format, OutputStream out) throws IOException;
}
