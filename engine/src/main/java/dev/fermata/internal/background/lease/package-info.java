/**
 * The one driver for tables of work that instances share by leases. To add a queue, implement {@link
 * dev.fermata.internal.background.lease.LeaseStore} and {@link dev.fermata.internal.background.lease.Handler}, and give
 * both to a {@link dev.fermata.internal.background.lease.LeasedQueue}.
 */
@NullMarked
package dev.fermata.internal.background.lease;

import org.jspecify.annotations.NullMarked;
