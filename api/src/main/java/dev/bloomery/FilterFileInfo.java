package dev.bloomery;

/**
 * What the header of a saved filter says.
 *
 * @param spec the filter's spec
 * @param keyType the name of the key type that it must be loaded with
 * @param formatVersion the version of the file format
 */
public record FilterFileInfo(FilterSpec spec, String keyType, int formatVersion) {}
