"""The one pipeline that every interface shares."""
