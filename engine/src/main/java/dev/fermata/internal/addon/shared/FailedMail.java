package dev.fermata.internal.addon.shared;

import java.time.Instant;
import java.util.UUID;

/** A mail whose last attempt failed, or that a failing server holds up. */
public record FailedMail(String recipient, UUID suspensionId, Instant createdAt, String error, boolean dropped) {}
