package com.example.shop.refund;

/** The body of a request, and the workflow's state. */
public record Refund(String orderNumber, int euros) {}
