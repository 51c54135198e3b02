package dev.fermata.cli.internal.config;

/** A section that is converted for the Java API while it is read, so that an error has its line. */
interface Validated {
    Object toSettings();
}
