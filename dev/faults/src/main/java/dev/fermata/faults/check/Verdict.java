package dev.fermata.faults.check;

import java.util.List;

/** What one check of a promise found. The examples are the first of the offending rows. */
public record Verdict(String promise, String check, long violations, List<String> examples) {}
