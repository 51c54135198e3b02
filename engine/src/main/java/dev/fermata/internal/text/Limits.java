package dev.fermata.internal.text;

import java.time.Duration;

/** Every stated limit. docs/reference/limits.md lists them for users. */
public final class Limits {
    public static final int JSON_BYTES = 1 << 20;
    public static final int JSON_DEPTH = 100;
    public static final int NUMBER_CHARACTERS = 1_000;
    public static final int KEY_BYTES = 255;
    public static final int NAME_CHARACTERS = 100;
    public static final int TITLE_CHARACTERS = 1_000;
    public static final int COMMENT_CHARACTERS = 10_000;
    public static final int ERROR_CHARACTERS = 2_000;
    public static final int ASSIGNEES = 1_000;
    public static final int LEVELS = 100;
    public static final int QUORUM = 100;
    public static final int FIXED_VOTERS = 200;
    public static final int EXCLUDED = 10_000;
    public static final int ROUNDS = 100;
    public static final int REMINDERS = 1_000;
    public static final int ACTIONS = 1_000;
    public static final int DECISIONS_BEFORE_EDIT = 200;
    public static final int ATTACHMENT_BYTES = 64 << 10;
    public static final int BULK = 100;
    public static final Duration LONGEST_CLAIM = Duration.ofDays(7);
    public static final int NODES = 1_000;
    public static final int BRANCHES = 100;
    public static final int FAN_OUT = 1_000;
    public static final int CHILD_DEPTH = 10;
    public static final int ITEM_BYTES = 32 << 10;
    public static final int INBOX = 1_000;
    public static final int UNDOS = 1_000;
    public static final int SKIPS_REMEMBERED = 100;
    public static final int PAGE_ITEMS = 1_000;
    public static final int PREVIEW_SLOTS = 1_000;
    public static final int BACKFILL_SLOTS = 1_000;
    public static final int CATCH_UP_RUNS = 1_000;
    public static final int QUEUED_RUNS = 1_000;
    public static final int SUBSTITUTE_CHAIN = 5;
    public static final int REPRESENTED_USERS = 100;
    public static final int SUBSTITUTIONS_PER_PERSON = 100;
    public static final int HOLIDAYS = 1_000;
    public static final int EDITABLE_FIELDS = 100;
    public static final int FIELD_ERRORS = 100;
    public static final int SCHEMA_BYTES = 64 << 10;
    public static final int SCHEMA_DEPTH = 50;
    public static final int SCHEMA_PARTS = 10_000;
    public static final int PATTERN_CHARACTERS = 1_000;
    public static final int PATTERN_PARTS = 2_500;
    public static final int FORMATTED_CHARACTERS = 2_000;
    public static final int VALIDATION_STEPS = 1_000_000;
    public static final int SCHEMA_PARTS_TIMES_CHARACTERS = 100_000_000;
    public static final int KEPT_RUNS = 10_000;
    public static final int SCHEDULES = 10_000;
    public static final int FREE_LOST_CONNECTIONS = 3;
    public static final Duration LONGEST_WAIT = Duration.ofDays(36_525);

    /** After this many steps and waits an execution stalls as a runaway loop. A retry allows as many again. */
    public static final int PASSES = 10_000;

    public static final int FOR_EACH_BYTES = 8 << 20;

    /**
     * The stored bytes that one page, or one batch of any job, holds in memory, plus at most one item. It is 1/128 of
     * the heap, since several batches are held at once, and processing one takes several times its size.
     */
    public static final int BATCH_BYTES =
            (int) Math.max(1 << 20, Math.min(8 << 20, Runtime.getRuntime().maxMemory() / 128));

    /** States up to this size need no memory reservation, since the number of workers bounds their total. */
    public static final int SMALL_BYTES = BATCH_BYTES / 64;

    /** The budget for the large states that workers hold, and again for large reads. One item may exceed it. */
    public static final long LARGE_BYTES_BUDGET =
            Math.min(1L << 40, Runtime.getRuntime().maxMemory() / 32);

    private Limits() {}
}
