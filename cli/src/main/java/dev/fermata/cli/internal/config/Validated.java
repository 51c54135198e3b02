package dev.fermata.cli.internal.config;

/** A section that the Java API can judge as soon as it is read, so that the error names the section's line. */
interface Validated {
    void check();
}
