.class public Lother/Base;
.super Ljava/lang/Object;

.field private static hidden:I
.field public static final FIXED:I = 1

.method public constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method local()Ljava/lang/String;
    .registers 2
    const-string v0, "Base.local"
    return-object v0
.end method

.method public callLocal()Ljava/lang/String;
    .registers 1
    invoke-virtual {p0}, Lother/Base;->local()Ljava/lang/String;
    move-result-object p0
    return-object p0
.end method
