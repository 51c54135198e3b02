/** Refunds: their workflow, its steps, and the service that starts and decides them. */
@NullMarked
package com.example.shop.refund;

import org.jspecify.annotations.NullMarked;
