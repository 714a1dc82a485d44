"""Makes release/, solutions/ and dist/ from source/."""
