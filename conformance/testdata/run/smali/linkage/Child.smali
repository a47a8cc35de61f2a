.class public LChild;
.super Lother/Base;
.implements Lother/Left;
.implements Lother/Right;

.method public constructor <init>()V
    .registers 1
    invoke-direct {p0}, Lother/Base;-><init>()V
    return-void
.end method

.method public local()Ljava/lang/String;
    .registers 2
    const-string v0, "Child.local"
    return-object v0
.end method
