package dev.fermata.internal.background.lease;

/** @param claim tells apart the claims of one key */
record Item(String key, String tenant, int claim, long bytes, boolean runsAlone) implements LeasedItem {
    static Item of(String key) {
        return new Item(key, "tenant", 1, 0, false);
    }
}
