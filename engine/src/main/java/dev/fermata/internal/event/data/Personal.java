package dev.fermata.internal.event.data;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a component that may identify a person, or that holds what a person wrote. Erasure replaces it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Personal {
    Kind value();

    /** What the component holds, which decides what replaces it. */
    enum Kind {
        TEXT,
        USER_ID,
        USER_IDS,
        ASSIGNEES,
        FAILURE
    }
}
