package dev.fermata.identity;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Started;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Who is whose substitute, and when. Substitution is transitive: while Ann's substitute is Bob and Bob's is Cy, Cy is
 * the substitute of both. A substitution is evidence, so it is ended and never deleted. Thread-safe.
 */
public interface Substitutions {
    /**
     * Names a substitute for a period. Naming the same again returns the one that is stored. In a joined transaction,
     * others who name a substitute in this tenant wait until it ends.
     *
     * @param actor the absent person, or an admin
     * @param from when the period begins. Null, or a time that has passed, means now.
     * @param until the first moment after the period
     * @throws NotAllowedException if the actor is neither
     * @throws InvalidInputException if the substitute is the absent person, or the period is empty or over. Also if at
     *     some moment the absent person would have two substitutes, substitutes would form a cycle or a chain of more
     *     than 5, or someone would be the substitute of more than 100 people. Also if the absent person has 100 active
     *     or upcoming substitutes.
     */
    Started<Substitution> name(Actor actor, String absent, String substitute, @Nullable Instant from, Instant until);

    /**
     * Ends a substitution now, or withdraws one that has not begun. One that has ended or expired is returned as it is.
     *
     * @param actor the absent person, or an admin
     * @throws NotAllowedException if the actor is only the substitute
     * @throws NotFoundException if there is none that the actor may see
     */
    Substitution end(UUID id, Actor actor);

    /**
     * Reads one, for the absent person, the substitute or an admin.
     *
     * @throws NotFoundException if there is none that the reader may see
     */
    Substitution get(UUID id, Actor reader);

    /** Those in which the reader is the absent person or the substitute, or for an admin all. Newest first. */
    Page<Substitution> list(Actor reader, PageRequest page);
}
