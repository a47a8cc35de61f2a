"""Rules for Android Runtime profiles. docs/bazel.md describes them."""

load("//profman/bazel/private:check.bzl", _art_profile_test = "art_profile_test")
load("//profman/bazel/private:merge.bzl", _art_profile_merge = "art_profile_merge")
load(
    "//profman/bazel/private:profile.bzl",
    _ArtProfileInfo = "ArtProfileInfo",
    _art_dex_metadata = "art_dex_metadata",
    _art_profile = "art_profile",
    _art_profile_embed = "art_profile_embed",
)

ArtProfileInfo = _ArtProfileInfo
art_dex_metadata = _art_dex_metadata
art_profile = _art_profile
art_profile_embed = _art_profile_embed
art_profile_merge = _art_profile_merge
art_profile_test = _art_profile_test
