/**
 * The entry point: build a {@link dev.fermata.Fermata} on a store and reach everything else from it.
 *
 * <p>These rules hold for all of Fermata's packages:
 *
 * <ul>
 *   <li>Nothing is null unless it is marked {@code @Nullable}.
 *   <li>A value that breaks a rule or a limit is refused with an {@link dev.fermata.error.InvalidInputException}. A
 *       call that needs the database throws {@link dev.fermata.error.UnavailableException} while that is unreachable.
 *   <li>A call that lost a race, for example against a deadline or another person, returns a result that says so.
 *   <li>Times that the engine gives are by the database's clock, in whole microseconds.
 *   <li>Later releases may add constants to any enum, so give a {@code switch} a default.
 *   <li>Later releases may add methods to any interface, except those that are yours to implement: the functional
 *       interfaces, {@link dev.fermata.identity.Directory} and those of {@link dev.fermata.queue.adapter}. These gain
 *       only default methods.
 *   <li>A package with {@code internal} in its name may change in any release.
 * </ul>
 */
@NullMarked
package dev.fermata;

import org.jspecify.annotations.NullMarked;
