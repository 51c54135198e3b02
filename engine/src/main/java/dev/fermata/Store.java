package dev.fermata;

/** Where an engine keeps its data. Get one from {@code PostgresStore}; it is not for you to implement. */
public interface Store {}
