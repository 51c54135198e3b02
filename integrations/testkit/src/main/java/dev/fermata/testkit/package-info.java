/** Tests of your workflows, on a real engine whose clock the test moves. Begin with {@link FermataTestKit}. */
@NullMarked
package dev.fermata.testkit;

import org.jspecify.annotations.NullMarked;
