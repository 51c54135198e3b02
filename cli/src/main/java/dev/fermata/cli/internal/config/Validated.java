package dev.fermata.cli.internal.config;

/** A section that is checked by converting it for the Java API while it is read, so that an error has its line. */
interface Validated {
    void check();
}
