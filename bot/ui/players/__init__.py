"""What players read. These modules cannot import a type that holds a secret."""
