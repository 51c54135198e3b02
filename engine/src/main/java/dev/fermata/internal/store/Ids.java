package dev.fermata.internal.store;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.NoArgGenerator;
import java.util.UUID;

/** Generates ids before the commit, so that a commit whose reply was lost can be recognised and repeated. */
public final class Ids {
    private static final NoArgGenerator VERSION_7 = Generators.timeBasedEpochGenerator();

    private Ids() {}

    /** A UUID that sorts after those that this JVM made earlier. */
    public static UUID next() {
        return VERSION_7.generate();
    }
}
