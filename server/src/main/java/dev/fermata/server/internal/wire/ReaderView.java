package dev.fermata.server.internal.wire;

import dev.fermata.identity.Actor;

/** A value as one reader may see it. Whatever holds a suspension must be written through this. */
public record ReaderView(Actor reader, Object value) {}
